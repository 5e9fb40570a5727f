package neonpair;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.Test;

/** Elements that nobody closes are freed, and those in use are not. */
public class MemoryTest {
    private static final int MILLION = 1_000_000;
    private static final Field ZR = Pairing.named("bn254").getZr();

    /** Counts with a new element for each step, and returns the most native objects that it saw. */
    private static long countTo(int end) {
        Element one = ZR.newOneElement();
        Element sum = ZR.newZeroElement();
        long most = 0;
        for (int i = 0; i < end; i++) {
            sum = sum.add(one);
            if (i % 1000 == 0) {
                most = Math.max(most, Native.openObjects());
            }
        }
        assertEquals(BigInteger.valueOf(end), sum.toBigInteger());
        return most;
    }

    private static void checkBounded(long most) {
        assertTrue(most + " objects were open at once", most < MILLION / 8);
    }

    @Test
    public void aMillionElementsStayBounded() {
        checkBounded(countTo(MILLION));
    }

    @Test
    public void theyStayBoundedOnSeveralThreads() throws Exception {
        List<FutureTask<Long>> tasks = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            tasks.add(Samples.inBackground(() -> countTo(MILLION / 4)));
        }
        for (FutureTask<Long> task : tasks) {
            checkBounded(task.get());
        }
    }

    /** The limit only turns a hang into a failure. */
    @Test(timeout = 60_000)
    public void anIdleProgramFreesItsKeys() throws Exception {
        for (int i = 0; i < 100; i++) {
            BlsKey.generate();
        }
        while (Native.openObjects() >= 100) {
            System.gc();
            Thread.sleep(10);
        }
    }

    @Test
    public void keptElementsSurviveCollectionsAndSoDoesAnInterrupt() {
        List<Element> kept = new ArrayList<>();
        Thread.currentThread().interrupt();
        for (int i = 0; i < 70_000; i++) {
            kept.add(ZR.newElement(i));
        }
        assertTrue(Thread.interrupted());
        for (int i = 0; i < kept.size(); i += 7) {
            assertEquals(i, kept.get(i).toBigInteger().intValue());
        }
    }
}
