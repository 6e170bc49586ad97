- rule:
    name: R001
    message: Keep a line to 120 characters.
    flags: re.MULTILINE
    patterns:
      - "^.{121,}$"
