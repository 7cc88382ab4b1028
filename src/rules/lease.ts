/**
 * The right to write to a run's record. Each retry of a step raises its lane's epoch, so a worker that wakes up late
 * holds a lease that the database no longer honours. Reviewers work side by side, each in a lane of its own.
 */
export interface Lease {
  run: string;
  lane: string;
  epoch: number;
}
