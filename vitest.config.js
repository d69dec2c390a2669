const MOCKED = "test/**/*.mocked.test.ts";

export default {
  test: {
    testTimeout: 60_000,
    unstubEnvs: true,
    coverage: { include: ["src/**/*.ts", "rules/**/*.ts"], reporter: ["text", "html"] },
    // Loading the source takes longer than most test files, so only those that mock a module load their own.
    projects: [
      {
        extends: true,
        test: { name: "shared", include: ["test/**/*.test.ts"], exclude: [MOCKED], isolate: false },
      },
      { extends: true, test: { name: "mocked", include: [MOCKED] } },
    ],
  },
};
