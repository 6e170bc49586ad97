#!/usr/bin/env python
"""The same commands as `rushlight`."""

from vtt.cli import main

if __name__ == "__main__":
    main()
