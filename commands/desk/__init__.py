"""The desk from which a scene is run."""
