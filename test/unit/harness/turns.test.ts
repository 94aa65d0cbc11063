import { expect, it } from "vitest";
import { Turns } from "../../harness/turns";

function asking(files: string) {
  const turns = new Turns();
  let begun = "";
  const ends = [...files].map(file => turns.ask(() => (begun += file)));
  return { turns, begun: () => begun, end: (file: string) => ends[files.indexOf(file)]() };
}

it("runs four files, and the next in order when one ends", () => {
  const { begun, end } = asking("abcdef");
  expect(begun()).toBe("abcd");
  end("b");
  expect(begun()).toBe("abcde");
});

it("does not replace a file that began on spare CPU", () => {
  const { turns, begun, end } = asking("abcdefg");
  turns.oneMore();
  end("a");
  expect(begun()).toBe("abcde");
  end("e");
  expect(begun()).toBe("abcdef");
});

it("passes over a file that gave up while it waited", () => {
  const { begun, end } = asking("abcdef");
  end("e");
  end("a");
  expect(begun()).toBe("abcdf");
});
