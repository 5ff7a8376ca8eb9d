export const croissantPython = process.env.BENCHCARD_TEST_CROISSANT_PYTHON;

export const MLCROISSANT = {
  lack: !croissantPython && "BENCHCARD_TEST_CROISSANT_PYTHON does not name a Python that has mlcroissant",
};
