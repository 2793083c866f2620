"""`python -m lecture6` is the `lecture6` command."""

from lecture6.cli.main import main

main()
