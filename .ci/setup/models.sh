# The default models, in their usual folder.
node dist/services/cli/main.js doctor --fetch-models --only models
