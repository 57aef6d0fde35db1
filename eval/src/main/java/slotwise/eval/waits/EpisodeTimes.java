package slotwise.eval.waits;

import java.util.function.IntToLongFunction;

/** When the jobs or requests of one episode waited. They are numbered in order of arrival. */
public record EpisodeTimes(int size, IntToLongFunction arrival, IntToLongFunction waitEnd) {}
