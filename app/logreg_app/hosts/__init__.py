"""Where the lab is shown. The hosts differ only in how messages reach Python."""
