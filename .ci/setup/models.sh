# The default models, in their usual folder.
node dist/bin/benchcard.js doctor --fetch-models --only models
