"""`python -m site_builder` is `pca-explainer`."""

import sys

from site_builder.cli import main

if __name__ == "__main__":
    sys.exit(main())
