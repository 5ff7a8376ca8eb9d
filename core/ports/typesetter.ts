export interface Typesetter {
  /**
   * A PDF from a Typst template. The template reads `data` with `json(bytes(sys.inputs.data))`, so the data's text is
   * never taken for markup. It can read no file.
   */
  pdf(template: string, data: unknown): Promise<Uint8Array>;
}
