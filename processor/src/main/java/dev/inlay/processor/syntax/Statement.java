package dev.inlay.processor.syntax;

import java.util.List;

/** An expression, and the names that receive its results. */
public record Statement(List<Expr.Name> targets, Expr value) {}
