"""TOML to a validated, frozen scenario and its prose."""
