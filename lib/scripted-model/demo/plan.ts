import type { PlannedTask, PlannerAnswer } from "@/lib/contracts/answers/planner";
import { API_FILES } from "./files/api";
import { PAGE_FILES } from "./files/page";
import { SCAFFOLD_FILES } from "./files/scaffold";

const TASKS: PlannedTask[] = [
  {
    id: "T1",
    title: "Scaffold the server",
    description: "Set up the package, a small router with JSON errors, the entry point and a first test.",
    complexity: "complex",
    depends_on: [],
    expected_files: Object.keys(SCAFFOLD_FILES),
    criteria: ["C1"],
  },
  {
    id: "T2",
    title: "Shorten and redirect",
    description: "Keep links in memory. Add POST /api/links, which validates the address, and the redirect.",
    complexity: "complex",
    depends_on: ["T1"],
    expected_files: Object.keys(API_FILES),
    criteria: ["C2", "C3", "C4"],
  },
  {
    id: "T3",
    title: "Add the page",
    description:
      "Serve a form at / that works without scripts and shows the short link or the error. Write the README.",
    complexity: "simple",
    depends_on: ["T2"],
    expected_files: Object.keys(PAGE_FILES),
    criteria: ["C5"],
  },
];

export const PLAN: PlannerAnswer = { milestones: [{ id: "M1", title: "A working link shortener", tasks: TASKS }] };
