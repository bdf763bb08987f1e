"""What the command line runs beside a build: `new`, and the account that both print."""
