package neonpair;

import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Set;

/**
 * Frees the native objects of unreachable handles. Android has {@code Cleaner} only from API level 33.
 *
 * <p>The garbage collector cannot see native memory, so it might not run until that is gone. A thread
 * that takes the total past a limit therefore asks for a collection and waits for its results, as do
 * the threads that come after it. The limit is twice what survived, plus an allowance.
 */
final class Reaper {
    /** In KiB, as all sizes here are. */
    private static final long LEAST_ALLOWANCE = 32 << 10;
    /** How long the collector has to begin delivering its results. */
    private static final long START_MILLISECONDS = 1000;
    /** How long it has for each further one. */
    private static final long GAP_MILLISECONDS = 5;

    private static final ReferenceQueue<Handle> DEAD = new ReferenceQueue<>();
    private static final Object COLLECTING = new Object();
    /** Keeps the references themselves reachable. Its lock guards the numbers below. */
    private static final Set<Claim> CLAIMS = new HashSet<>();

    private static long total;
    private static long allowance = LEAST_ALLOWANCE;
    private static long limit = LEAST_ALLOWANCE;

    static {
        // Without it, an idle program would keep its secrets.
        Thread thread = new Thread(new Background(), "neonpair-reaper");
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        thread.start();
    }

    private Reaper() {}

    /** What is left of a handle after it has been collected. */
    static final class Claim extends PhantomReference<Handle> {
        private final long id;
        private final int size;

        private Claim(Handle handle, long id, int size) {
            super(handle, DEAD);
            this.id = id;
            this.size = size;
        }

        /** A repeat does nothing. */
        void release() {
            Native.close(id);
            synchronized (CLAIMS) {
                if (CLAIMS.remove(this)) {
                    total -= size;
                    limit = Math.min(limit, 2 * total + allowance);
                }
            }
        }
    }

    private static final class Background implements Runnable {
        @Override
        public void run() {
            while (true) {
                try {
                    release(DEAD.remove());
                } catch (InterruptedException ignored) {
                    // No other thread would do this work.
                }
            }
        }
    }

    static Claim watch(Handle handle, long id, int size) {
        Claim claim = new Claim(handle, id, size);
        synchronized (CLAIMS) {
            CLAIMS.add(claim);
            total += size;
            if (total <= limit) {
                return claim;
            }
        }
        synchronized (COLLECTING) {
            collectIfOver();
        }
        return claim;
    }

    private static void collectIfOver() {
        synchronized (CLAIMS) {
            if (total <= limit) {
                return;
            }
        }
        boolean interrupted = Thread.interrupted();
        try {
            collect();
        } catch (InterruptedException interrupt) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        Runtime runtime = Runtime.getRuntime();
        synchronized (CLAIMS) {
            // A larger heap takes longer to collect, so it is collected less often.
            allowance = Math.max(LEAST_ALLOWANCE, (runtime.totalMemory() - runtime.freeMemory()) >> 10);
            limit = 2 * total + allowance;
        }
    }

    /** Asks for a collection, and frees dead handles until they stop coming. */
    private static void collect() throws InterruptedException {
        ReferenceQueue<Object> delivered = new ReferenceQueue<>();
        Reference<Object> witness = new WeakReference<>(new Object(), delivered);
        // On Android, System.gc() may do nothing.
        Runtime.getRuntime().gc();
        if (witness.get() == null) {
            // There was a collection, but the thread that delivers its results may not have run yet.
            delivered.remove(START_MILLISECONDS);
        }
        while (release(DEAD.remove(GAP_MILLISECONDS))) {
            // The other threads that allocate are waiting meanwhile.
        }
    }

    private static boolean release(Reference<? extends Handle> dead) {
        if (dead != null) {
            ((Claim) dead).release();
        }
        return dead != null;
    }
}
