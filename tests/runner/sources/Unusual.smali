# What Java cannot say about finals and arrays. The class is final and synthetic, as D8 makes a lambda, so the
# compiler trusts its finals. Each public method warms some code up, and returns what that code then gives.
.class public final synthetic LUnusual;
.super Ljava/lang/Object;

.field private static final CONSTANT:LUnusual;
.field private final byReflection:I
.field private final byMethod:I
.field private final byConstructorOfAnother:I
.field private final twice:I

.method static constructor <clinit>()V
    .registers 1
    new-instance v0, LUnusual;
    invoke-direct {v0}, LUnusual;-><init>()V
    sput-object v0, LUnusual;->CONSTANT:LUnusual;
    return-void
.end method

.method constructor <init>()V
    .registers 2
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    const/4 v0, 1
    iput v0, p0, LUnusual;->byReflection:I
    iput v0, p0, LUnusual;->byMethod:I
    iput v0, p0, LUnusual;->byConstructorOfAnother:I
    return-void
.end method

.method constructor <init>(LUnusual;)V
    .registers 3
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    const/4 v0, 5
    iput v0, p1, LUnusual;->byConstructorOfAnother:I
    return-void
.end method

.method constructor <init>(II)V
    .registers 3
    invoke-direct {p0}, Ljava/lang/Object;-><init>()V
    iput p1, p0, LUnusual;->twice:I
    iput p2, p0, LUnusual;->twice:I
    return-void
.end method

.method static sum()I
    .registers 3
    sget-object v0, LUnusual;->CONSTANT:LUnusual;
    iget v1, v0, LUnusual;->byReflection:I
    iget v2, v0, LUnusual;->byMethod:I
    add-int/2addr v1, v2
    iget v2, v0, LUnusual;->byConstructorOfAnother:I
    add-int/2addr v1, v2
    return v1
.end method

.method static lastSum()I
    .registers 2
    const/16 v0, 100
    :again
    invoke-static {}, LUnusual;->sum()I
    move-result v1
    add-int/lit8 v0, v0, -1
    if-nez v0, :again
    return v1
.end method

.method static warmUp()V
    .registers 1
    const/16 v0, 100
    :again
    invoke-static {}, LUnusual;->lastSum()I
    add-int/lit8 v0, v0, -1
    if-nez v0, :again
    return-void
.end method

.method public static reflection()I
    .registers 3
    invoke-static {}, LUnusual;->warmUp()V
    const-class v0, LUnusual;
    const-string v1, "byReflection"
    invoke-virtual {v0, v1}, Ljava/lang/Class;->getDeclaredField(Ljava/lang/String;)Ljava/lang/reflect/Field;
    move-result-object v0
    const/4 v1, 1
    invoke-virtual {v0, v1}, Ljava/lang/reflect/Field;->setAccessible(Z)V
    sget-object v1, LUnusual;->CONSTANT:LUnusual;
    const/4 v2, 5
    invoke-virtual {v0, v1, v2}, Ljava/lang/reflect/Field;->setInt(Ljava/lang/Object;I)V
    invoke-static {}, LUnusual;->lastSum()I
    move-result v0
    return v0
.end method

.method public static ownMethod()I
    .registers 2
    invoke-static {}, LUnusual;->warmUp()V
    sget-object v0, LUnusual;->CONSTANT:LUnusual;
    const/4 v1, 5
    iput v1, v0, LUnusual;->byMethod:I
    invoke-static {}, LUnusual;->lastSum()I
    move-result v0
    return v0
.end method

.method public static constructorOfAnother()I
    .registers 2
    invoke-static {}, LUnusual;->warmUp()V
    new-instance v0, LUnusual;
    sget-object v1, LUnusual;->CONSTANT:LUnusual;
    invoke-direct {v0, v1}, LUnusual;-><init>(LUnusual;)V
    invoke-static {}, LUnusual;->lastSum()I
    move-result v0
    return v0
.end method

.method static second(II)I
    .registers 3
    new-instance v0, LUnusual;
    invoke-direct {v0, p0, p1}, LUnusual;-><init>(II)V
    iget v0, v0, LUnusual;->twice:I
    return v0
.end method

.method public static storedTwice()I
    .registers 2
    const/16 v0, 100
    :again
    const/4 v1, 7
    invoke-static {v0, v1}, LUnusual;->second(II)I
    move-result v1
    add-int/lit8 v0, v0, -1
    if-nez v0, :again
    return v1
.end method

# Adds 7 to an element through `p1`, and gives the change that is seen through `v0`, which is that array again. The
# verifier knows so, since a missing class has no instances.
.method static afterMissingClass(LMissing;[F)I
    .registers 6
    move-object v0, p0
    if-nez p0, :joined
    move-object v0, p1
    :joined
    const/4 v1, 0
    aget v2, v0, v1
    const/high16 v3, 7.0f
    add-float/2addr v3, v2
    aput v3, p1, v1
    aget v3, v0, v1
    sub-float/2addr v3, v2
    float-to-int v3, v3
    return v3
.end method

# The same, where the other path is that of an int[] that has been cast to Object and has passed for a float[].
.method static afterImpossibleTest([I[F)I
    .registers 6
    move-object v0, p0
    check-cast v0, Ljava/lang/Object;
    instance-of v1, v0, [F
    if-nez v1, :joined
    move-object v0, p1
    :joined
    const/4 v1, 0
    aget v2, v0, v1
    const/high16 v3, 7.0f
    add-float/2addr v3, v2
    aput v3, p1, v1
    aget v3, v0, v1
    sub-float/2addr v3, v2
    float-to-int v3, v3
    return v3
.end method

.method public static mergedArrays()I
    .registers 5
    const/16 v0, 100
    new-array v1, v0, [F
    const/4 v2, 0
    :again
    invoke-static {v2, v1}, LUnusual;->afterMissingClass(LMissing;[F)I
    move-result v3
    invoke-static {v2, v1}, LUnusual;->afterImpossibleTest([I[F)I
    move-result v4
    and-int/2addr v3, v4
    add-int/lit8 v0, v0, -1
    if-nez v0, :again
    return v3
.end method
