# llama.cpp's server and a very small instruct model.
export LLAMA_SERVER="$CI_TOOLS/llama/bin/llama-server"
export LLAMA_MODEL="$CI_TOOLS/smollm2-135m-instruct-q8.gguf"

[ -x "$LLAMA_SERVER" ] || micromamba create -q -y -p "$CI_TOOLS/llama" -c conda-forge 'llama.cpp=*=cpu*'
if [ ! -f "$LLAMA_MODEL" ]; then
  node scripts/make-test-llm.mjs HuggingFaceTB/SmolLM2-135M-Instruct "$LLAMA_MODEL.full"
  "$CI_TOOLS/llama/bin/llama-quantize" "$LLAMA_MODEL.full" "$LLAMA_MODEL.part" Q8_0 2>&1 | tail -n 3
  mv "$LLAMA_MODEL.part" "$LLAMA_MODEL"
  rm "$LLAMA_MODEL.full"
fi
