"""Makes `python -m headlong` the same as `headlong`."""

from headlong.cli.main import main

if __name__ == "__main__":
    main()
