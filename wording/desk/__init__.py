"""The words of the desk from which a scene is run."""
