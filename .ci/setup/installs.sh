# The install tests need git and the npm registry, and take minutes.
command -v git >/dev/null || apt_install git
export BENCHCARD_TEST_INSTALLS=1
