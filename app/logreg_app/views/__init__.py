"""Pictures and controls that several lessons share."""
