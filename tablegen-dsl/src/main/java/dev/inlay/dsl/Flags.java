package dev.inlay.dsl;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks an enum as the conditions that the flags can hold. Flags are never allocated. */
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Flags {}
