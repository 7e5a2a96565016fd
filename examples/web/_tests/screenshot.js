// Remakes docs/web.png.
import { join } from "node:path";
import { root, start, stop, visit } from "./harness.js";

try {
  await start();
  await visit({ viewport: { width: 1280, height: 1006 } }, async (v) => {
    await v.pick("perfect-blow.lua");
    await v.newFight("3");
    await v.press("Next round");
    await v.press("Next round");
    await v.seat("Maren");
    await v.page.evaluate(() => scrollTo(0, 0));
    await v.page.screenshot({ path: join(root, "docs/web.png") });
  });
} finally {
  await stop();
}
