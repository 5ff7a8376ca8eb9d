export BENCHCARD_TEST_SCHEMATHESIS="$CI_TOOLS/schemathesis/bin/schemathesis"
if [ ! -x "$BENCHCARD_TEST_SCHEMATHESIS" ]; then
  python3 -m venv --clear "$CI_TOOLS/schemathesis"
  "$CI_TOOLS/schemathesis/bin/pip" install --quiet 'schemathesis==4.*'
fi
