namespace Unwedge
{
    public enum Mode : uint { Automatic, Grounded, Airborne, Climbing, Swimming, Custom1, Custom2, Custom3 }

    public enum DetailLevel : uint { Full, Medium, Low }

    /// <summary>What the game tells the guard once a step. The name keeps clear of UnityEngine.Input.</summary>
    public struct StepInput
    {
        /// <summary>Of the capsule, not the feet.</summary>
        public Vec3 Center;
        /// <summary>The target walk, relative to the ground, without gravity.</summary>
        public Vec3 DesiredVelocity;
        /// <summary>The real movement over the last step, without the output's displacement.</summary>
        public Vec3 Velocity;
        /// <summary>Of the platform underfoot.</summary>
        public Vec3 GroundVelocity;
        /// <summary>True on walkable ground.</summary>
        public bool Grounded;
        /// <summary>The game makes a dynamic body jump in this step, if it stands.</summary>
        public bool Jump;
        /// <summary>Seconds.</summary>
        public float DeltaTime;
        /// <summary>To the goal or the next path corner, beyond which nothing is an obstacle. Null for none.</summary>
        public float? DistanceToGoal;
        public Mode Mode;
        public DetailLevel DetailLevel;
        /// <summary>Any number that differs between characters: spreads their work over the steps.</summary>
        public uint Stagger;
        /// <summary>Up to 64 that the engine already has, which save a query. Null means unknown.</summary>
        public Contact[] Contacts;
        public int ContactCount;
    }
}
