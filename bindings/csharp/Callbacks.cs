// Leads the library's queries to an IBackend. IL2CPP can call back only static methods, and an exception that
// unwinds through native frames is undefined behaviour, so each method catches everything and fails the step.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
using AOT;
#endif

namespace Unwedge
{
#if !UNITY_5_3_OR_NEWER
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
#endif

    /// <summary>One native call on this thread. A backend that steps another guard gets the next in the chain.</summary>
    sealed unsafe class Callbacks
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int RayQuery(IntPtr context, Vec3* origin, Vec3* direction, float distance, uint mask, Hit* hit);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int SweepQuery(IntPtr context, Capsule* capsule, Vec3* direction, float distance, uint mask, Hit* hit);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int OverlapQuery(IntPtr context, Capsule* capsule, uint mask, Contact* contacts, int capacity);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int PlaceQuery(IntPtr context, Vec3* center);

        const int Failed = -1;

        // These fields keep the delegates alive for as long as the table points to them.
        static readonly RayQuery ray = CastRay;
        static readonly SweepQuery sweep = CastCapsule;
        static readonly OverlapQuery overlap = OverlapCapsule;
        static readonly PlaceQuery place = CanStand;

        public static readonly IntPtr Veto = Marshal.GetFunctionPointerForDelegate(place);

        public static readonly Native.Backend Table = new Native.Backend
        {
            Size = (uint)sizeof(Native.Backend),
            HitSize = (uint)sizeof(Hit),
            ContactSize = (uint)sizeof(Contact),
            CastRay = Marshal.GetFunctionPointerForDelegate(ray),
            CastCapsule = Marshal.GetFunctionPointerForDelegate(sweep),
            OverlapCapsule = Marshal.GetFunctionPointerForDelegate(overlap),
        };

        [ThreadStatic] static Callbacks current;

        readonly Contact[] found = new Contact[Native.MaxContacts];
        Callbacks outer, inner;
        IBackend backend;
        Predicate<Vec3> canStand;
        Exception thrown;

        public static void Begin(IBackend backend, Predicate<Vec3> canStand = null)
        {
            if (backend == null) throw new ArgumentNullException(nameof(backend));
            Callbacks last = current ?? new Callbacks();
            current = last.inner ?? (last.inner = new Callbacks { outer = last });
            current.backend = backend;
            current.canStand = canStand;
        }

        /// <summary>Throws what the backend threw, now that no native frame is in the way.</summary>
        public static void End()
        {
            Callbacks ended = current;
            Exception exception = ended.thrown;
            ended.backend = null;
            ended.canStand = null;
            ended.thrown = null;
            current = ended.outer;
            if (exception != null) ExceptionDispatchInfo.Capture(exception).Throw();
        }

        static int Fail(Exception exception)
        {
            current.thrown = exception;
            return Failed;
        }

        [MonoPInvokeCallback(typeof(RayQuery))]
        static int CastRay(IntPtr context, Vec3* origin, Vec3* direction, float distance, uint mask, Hit* hit)
        {
            try { return current.backend.CastRay(*origin, *direction, distance, mask, out *hit) ? 1 : 0; }
            catch (Exception exception) { return Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(SweepQuery))]
        static int CastCapsule(IntPtr context, Capsule* capsule, Vec3* direction, float distance, uint mask, Hit* hit)
        {
            try { return current.backend.CastCapsule(*capsule, *direction, distance, mask, out *hit) ? 1 : 0; }
            catch (Exception exception) { return Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(PlaceQuery))]
        static int CanStand(IntPtr context, Vec3* center)
        {
            try { return current.canStand == null || current.canStand(*center) ? 1 : 0; }
            catch (Exception exception) { return Fail(exception); }
        }

        [MonoPInvokeCallback(typeof(OverlapQuery))]
        static int OverlapCapsule(IntPtr context, Capsule* capsule, uint mask, Contact* contacts, int capacity)
        {
            try
            {
                Contact[] found = current.found;
                capacity = Math.Min(capacity, found.Length);
                Array.Clear(found, 0, capacity);
                int count = current.backend.OverlapCapsule(*capsule, mask, found, capacity);
                if (count > capacity) return Failed;
                for (int i = 0; i < count; ++i) contacts[i] = found[i];
                return count;
            }
            catch (Exception exception) { return Fail(exception); }
        }
    }
}
