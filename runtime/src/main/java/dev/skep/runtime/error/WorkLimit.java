package dev.skep.runtime.error;

/** The checkpoint of work that nobody can cancel, because the statement is still being planned. It gives up by itself. */
public final class WorkLimit implements Runnable {
    private int checkpoints;

    private WorkLimit(int checkpoints) {
        this.checkpoints = checkpoints;
    }

    /** A fraction of a second, for a constant that can as well be computed when the statement runs. */
    public static WorkLimit brief() {
        return new WorkLimit(16);
    }

    /** Some seconds, for what the plan cannot do without. */
    public static WorkLimit patient() {
        return new WorkLimit(1000);
    }

    @Override
    public void run() {
        if (--checkpoints < 0) {
            throw RunError.TOO_MUCH_WORK.of();
        }
    }
}
