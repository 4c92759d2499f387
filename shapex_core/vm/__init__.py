"""Running instructions. Nothing here knows how a program is written."""
