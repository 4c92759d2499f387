# Pyodide, from npm into the user's cache. No test may reach the public CDN.
export SHAPEX_CDN=off
.venv/bin/python -c "from shapex_mod import PYODIDE; PYODIDE.fetch(progress=print)"
