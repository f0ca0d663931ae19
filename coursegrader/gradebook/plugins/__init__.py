"""The classes that `coursegrader.plugins.configure` names in nbgrader's settings. nbgrader calls them."""
