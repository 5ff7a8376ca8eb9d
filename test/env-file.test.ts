import { expect, test } from "vitest";
import { benchcard } from "./support/cli.js";
import { scratchFolder } from "./support/scratch.js";

const generateWith = (content, env) =>
  benchcard(["generate", "README.md"], { cwd: scratchFolder({ ".env": content, "README.md": "# Ferns\n" }), env });

test.each([
  ["plain", "BENCHCARD_MODEL_THREADS=many\n"],
  ["with a BOM, CRLF and quotes", '\uFEFFBENCHCARD_MODEL_THREADS="many"\r\n# a note\r\n'],
  ["in UTF-16, as PowerShell writes it", Buffer.from("\uFEFFBENCHCARD_MODEL_THREADS=many\r\n", "utf16le")],
])("a wrong setting in a .env file, %s, is refused by name", async (_, content) => {
  expect(await generateWith(content)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("The setting BENCHCARD_MODEL_THREADS is wrong"),
  });
});

test("the process's own variable wins over the file's", async () => {
  const { stderr } = await generateWith("BENCHCARD_LLM_JUDGE=all\n", { BENCHCARD_LLM_JUDGE: "some" });
  expect(stderr).toContain("The setting BENCHCARD_LLM_JUDGE is wrong");
});

test("a leading ~ is the home folder", async () => {
  const home = scratchFolder();
  const cwd = scratchFolder({ ".env": "BENCHCARD_RISK_TAXONOMY=~/risks.yaml\n" });
  const { stdout } = await benchcard(["doctor", "--only", "settings"], { cwd, env: { HOME: home, USERPROFILE: home } });
  expect(stdout).toContain(`${home}/risks.yaml`);
});
