// Written by bench/validator/fit.mjs.
import type { Scale } from "./decide.js";

export const SOURCES: Scale = {
  support: {
    bias: -0.61,
    bestEntailment: 0.14,
    meanEntailment: 0.38,
    overlap: 2.84,
    absentNumber: -2.17,
    absentName: -1.46,
    absentOnCard: -4.7,
    misplacedNumber: -1.57,
    swappedNumber: -0.61,
    aside: -0.04,
    onCard: 1.3,
  },
  contradiction: {
    bias: -0.81,
    worstContradiction: 0.41,
    meanContradiction: -0.2,
    overlap: 5.11,
    absentWords: -3,
    absentName: 0.26,
    misplacedNumber: 1.26,
    otherSubject: 2.2,
    onCard: 0.37,
  },
  pass: 0.65,
  needsNumbers: true,
};

export const DOCUMENT: Scale = {
  support: {
    bias: -1.04,
    bestEntailment: 0.32,
    meanEntailment: 0.22,
    meanContradiction: -0.21,
    overlap: 0.79,
    cover: 1.1,
    absentNumber: -0.18,
    absentName: -0.53,
  },
  contradiction: {
    bias: -0.85,
    worstContradiction: 0.25,
    meanContradiction: 0.09,
    overlap: 2.56,
  },
  pass: 0.5,
  needsNumbers: false,
};
