"""The course around the core: lessons, views, state and commands."""
