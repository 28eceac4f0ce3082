// Where the camera is, and who moves it.

import type { Camera, Frame, FrameRequest, Size } from "../../worker/protocol";

export class Viewport {
  /** Null until the engine has fitted one. */
  camera: Camera | null = null;
  /** It follows the pattern, holds still under a pointer that edits, or is where the reader put it. */
  #mode: "following" | "holding" | "free" = "following";
  #size: Size | undefined;

  get isFree(): boolean {
    return this.#mode === "free";
  }

  /** Brings everything into sight, and keeps it there. */
  fit(): void {
    this.camera = null;
    this.#mode = "following";
  }

  place(camera: Camera): void {
    this.camera = camera;
    this.#mode = "free";
  }

  hold(): void {
    if (this.#mode === "following") this.#mode = "holding";
  }

  release(): void {
    if (this.#mode === "holding") this.#mode = "following";
  }

  /** How a picture of this size should be framed. */
  framing(size: Size): Pick<FrameRequest, "size" | "camera" | "follow"> {
    const isResized = this.#size?.width !== size.width || this.#size.height !== size.height;
    if (isResized && !this.isFree) this.fit();
    this.#size = size;
    return { size, camera: this.camera, follow: this.#mode === "following" };
  }

  /** Takes the camera that the engine chose, unless the request is from before a `fit`. */
  adopt(frame: Frame, request: FrameRequest): void {
    if (this.#mode === "following" && (this.camera || !request.camera)) this.camera = frame.camera;
  }
}
