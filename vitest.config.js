export default {
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    coverage: { include: ["src/**/*.ts", "rules/**/*.ts"], reporter: ["text", "html"] },
  },
};
