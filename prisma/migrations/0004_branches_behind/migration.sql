-- The sweeper looks for these every second, and there are almost never any.
CREATE INDEX "Run_branch_behind" ON "Run" ("id") WHERE "branchCommit" IS DISTINCT FROM "headCommit";
