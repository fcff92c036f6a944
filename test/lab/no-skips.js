/** A Vitest reporter that fails the run when a test did not run: a live suite that is skipped has proved nothing. */
export default class NoSkips {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests('skipped')])) {
      console.error(`Skipped, which counts as a failure: ${test.fullName}`);
      process.exitCode = 1;
    }
  }
}
