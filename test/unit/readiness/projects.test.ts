import { describe, expect, it } from "vitest";
import { projects } from "../../../capabilities/readiness/custom/projects";
import { fixturesOf } from "./fixtures";
import { coverageFaults, formatFaults, mutationFaults, verdictFaults } from "./project-faults";

describe.each(projects().map(project => [project.folder, project]))("%s", (folder, project) => {
  const fixtures = fixturesOf(folder);

  it("has valid rules, each with its evidence", () => {
    expect(formatFaults(project)).toEqual([]);
  });

  it("gives each fixture its verdict", () => {
    expect(verdictFaults(fixtures)).toEqual([]);
  });

  it("has the fixtures that it needs", () => {
    expect(coverageFaults(project, fixtures)).toEqual([]);
  });

  it("has a healthy fixture for each rule, and passes no mutation of one", () => {
    expect(mutationFaults(project, fixtures)).toEqual([]);
  });
});
