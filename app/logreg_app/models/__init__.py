"""What a visitor has set and what follows from it. Nothing here draws."""
