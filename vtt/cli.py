"""The `rushlight` command."""

import argparse
import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line

USAGE = """\
usage: rushlight COMMAND [options]

  serve     start the server
  backup    copy everything to one file, even while people play
  restore   go back to a backup
  password  give an account a new password
  export    write one campaign to an archive
  import    bring in a campaign from an archive
  roll      roll dice, as the "Say or roll" box does
  read      show what is read in adventures, stat blocks, tables and maps
  odds      how likely a fallen character is to die unaided
  book      count or list the spells, monsters and magic items
  rules     print the rules and rulings, as Markdown

Each takes --help. Django's own commands, such as check and shell, work too.\
"""


def main() -> None:
    # Windows gives a pipe or a file a code page that has no minus sign, and few of the letters in people's names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
    if sys.argv[1:] in ([], ["-h"], ["--help"]):
        print(USAGE)
        return
    # Settings are read before a command sees its arguments, so these go through the environment.
    early = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    early.add_argument("--data")
    early.add_argument("--host")
    early.add_argument("--public-url")
    for name, value in vars(early.parse_known_args()[0]).items():
        if value:
            os.environ[f"RUSHLIGHT_{name.upper()}"] = value
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "vtt.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 (Django would hide the error until later, and then give a traceback)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
