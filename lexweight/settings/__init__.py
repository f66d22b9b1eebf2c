"""The validated models behind YAML files, flags and keyword arguments: an option is declared once."""
