# Chromium and its driver for the playground's tests, and the code editor that the site holds.
if ! command -v chromium >/dev/null; then
    apt-get update -qq && apt-get install -y -qq chromium fonts-dejavu-core >/dev/null
fi
.venv/bin/pip install -q "playwright~=1.66.1"
export SHAPEX_CDN=off
.venv/bin/python -c "from shapex_playground.bundle import ACE; ACE.fetch(progress=print)"
