export interface DocumentLimits {
  pdfBytes: number;
  textBytes: number;
  pages: number;
  seconds: number;
  memoryBytes: number;
}

export const MIB = 2 ** 20;

export const DOCUMENT_LIMITS: DocumentLimits = {
  pdfBytes: 100 * MIB,
  textBytes: 20 * MIB,
  pages: 600,
  seconds: 180,
  memoryBytes: 1536 * MIB,
};
