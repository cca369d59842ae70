// Writes the built page as C++, for troupe::remote to compile in.
//
//     node embed.js PAGE_FOLDER OUTPUT

import fs from "node:fs";
import path from "node:path";
import process from "node:process";

// With a charset after its type, the server does not compress a script, which would take longer
// than sending it.
/** @type {Record<string, string>} */
const contentTypes = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "application/javascript; charset=utf-8",
  ".svg": "image/svg+xml",
};

const [folder, output] = process.argv.slice(2);
const entries = fs
  .readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => fs.statSync(path.join(folder, name)).isFile())
  .sort()
  .map((name) => {
    const type = contentTypes[path.extname(name)];
    const text = fs.readFileSync(path.join(folder, name), "utf8");
    if (!type || text.includes(')page"')) {
      throw new Error(`cannot embed ${name}`);
    }
    return `{"/${name}", "${type}", R"page(${text})page"sv},\n`;
  });

fs.mkdirSync(path.dirname(output), { recursive: true });
fs.writeFileSync(output, entries.join(""));
