"""Data to blocks: menus, status, hints, reviews and lists."""
