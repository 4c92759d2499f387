# Mono, for the C# client.
if ! command -v mcs >/dev/null || ! command -v mono >/dev/null; then
    apt-get update -qq && apt-get install -y -qq mono-mcs mono-runtime >/dev/null
fi
