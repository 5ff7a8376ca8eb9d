export BENCHCARD_TEST_CROISSANT_PYTHON="$CI_TOOLS/mlcroissant/bin/python"
if ! "$BENCHCARD_TEST_CROISSANT_PYTHON" -c "import mlcroissant" 2>/dev/null; then
  python3 -c "import ensurepip" 2>/dev/null || apt_install python3-venv
  python3 -m venv --clear "$CI_TOOLS/mlcroissant"
  "$BENCHCARD_TEST_CROISSANT_PYTHON" -m pip install --quiet mlcroissant==1.1.1
fi
