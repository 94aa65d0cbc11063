import type { Reconciler } from "../reconcile/reconciler";
import { log } from "../telemetry/log";

/** Runs the reconciler exactly while nothing stands in the way. */
export class Duty {
  readonly #reconciler: Reconciler;
  #obstacle: () => string | undefined = () => "starting";
  #active = false;
  #told?: string;

  constructor(reconciler: Reconciler) {
    this.#reconciler = reconciler;
  }

  get active(): boolean {
    return this.#active;
  }

  get obstacle(): string | undefined {
    return this.#obstacle();
  }

  begin(obstacle: () => string | undefined): void {
    this.#obstacle = obstacle;
    this.#told = obstacle();
    this.review();
  }

  /** To be called whenever the obstacle may have changed. */
  review(): void {
    const { obstacle } = this;
    if (obstacle && obstacle !== this.#told) log.warn({ obstacle }, "not acting on requests");
    this.#told = obstacle;
    if (this.#active === !obstacle) return;
    this.#active = !obstacle;
    if (obstacle) return this.#reconciler.halt();
    this.#reconciler.start();
    log.info("operator ready");
  }

  async end(): Promise<void> {
    this.#obstacle = () => (this.#told = "stopping");
    this.#active = false;
    await this.#reconciler.finish();
  }
}
