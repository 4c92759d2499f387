"""Tells PyInstaller, through its entry point, where the hook beside this file is."""

import os


def hook_folders() -> list[str]:
    return [os.path.dirname(__file__)]
