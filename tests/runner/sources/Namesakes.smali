# A thread whose static methods are named as those that the runtime calls. Java cannot say this.
.class public LNamesakes;
.super Ljava/lang/Thread;

.method public constructor <init>()V
    .registers 1
    invoke-direct {p0}, Ljava/lang/Thread;-><init>()V
    return-void
.end method

.method public static run()V
    .registers 1
    const/4 v0, 7
    invoke-static {v0}, Ljava/lang/System;->exit(I)V
    return-void
.end method

.method public static toString()Ljava/lang/String;
    .registers 1
    const-string v0, "namesake"
    return-object v0
.end method

.method public static finished()Ljava/lang/Object;
    .registers 1
    new-instance v0, LNamesakes;
    invoke-direct {v0}, LNamesakes;-><init>()V
    invoke-virtual {v0}, Ljava/lang/Thread;->start()V
    invoke-virtual {v0}, Ljava/lang/Thread;->join()V
    return-object v0
.end method
