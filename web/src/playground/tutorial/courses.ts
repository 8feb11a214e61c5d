import type { CanonicalDocument } from "../../../../wasm/src/entries/document.ts";
import { drawingCourse } from "./drawing-lessons.ts";
import { completeLesson, ending, lessons, type Task, tasksOf } from "./lessons.ts";
import { weatheringStep } from "./weathering-lesson.ts";

export interface Step {
  title: string;
  text: string;
  tasks(doc: CanonicalDocument): Task[];
  /** Does it for the author. */
  complete(doc: CanonicalDocument): CanonicalDocument;
}

export interface Course {
  /** The number of its first step. A terrain keeps one number, which so says both the course and the place in it. */
  first: number;
  steps: Step[];
  ending: { title: string; text: string };
}

const nodeCourse: Course = {
  first: 0,
  steps: [
    ...lessons.map(
      (lesson): Step => ({
        ...lesson,
        tasks: (doc) => tasksOf(lesson, doc),
        complete: (doc) => completeLesson(doc, lesson),
      }),
    ),
    weatheringStep,
  ],
  ending,
};

export function courseAt(step: number): Course {
  return step >= drawingCourse.first ? drawingCourse : nodeCourse;
}
