using System;
using System.Collections.Generic;
using Mobmind.Interop;

namespace Mobmind
{
    /// <summary>
    /// All the squads of a game: their tokens, shared variables and told events. Add each crowd, give its agents a
    /// <see cref="Agent.Squad"/>, and call <see cref="Update"/> between steps.
    /// </summary>
    public sealed unsafe class Squads : IDisposable
    {
        readonly SquadsHandle handle;
        readonly List<Crowd> crowds = new List<Crowd>();
        readonly Texts texts = new Texts(null);
        IntPtr[] pointers = Array.Empty<IntPtr>();
        byte[] encodedSquad, encodedName;

        /// <summary>No squads yet. Each comes to be when it is first named.</summary>
        public Squads()
        {
            Library.Require();
            MobmindSquads* squads;
            Check(Native.mobmind_squads_new(&squads));
            handle = new SquadsHandle(squads);
        }

        /// <summary>Takes in a crowd until that is disposed of. Peers that must agree add theirs in the same order.</summary>
        public void Add(Crowd crowd)
        {
            if (crowd == null) throw new ArgumentNullException(nameof(crowd));
            if (crowd.IsReplica) throw new MobmindException(ErrorKind.ReadOnly, "a replica only follows its authority");
            if (crowd.Squads == this) return;
            crowd.Squads?.Remove(crowd);
            crowds.Add(crowd);
            crowd.Squads = this;
        }

        /// <summary>
        /// Applies members' writes, hands out shared values and tokens and, unless told otherwise, delivers told events.
        /// Then it runs the crowds' handlers. <paramref name="seconds"/> is the time since the last call.
        /// </summary>
        public void Update(double seconds, bool withEvents = true)
        {
            List<Exception> errors = null;
            MobmindStatus status = Exchange(seconds, withEvents);
            if (status == MobmindStatus.CutOff) errors = new List<Exception> { MobmindException.Last(status) };
            else Check(status);
            for (int i = 0; i < crowds.Count; i++)
            {
                try { crowds[i].Flush(); }
                catch (Exception error) { (errors = errors ?? new List<Exception>()).Add(error); }
            }
            if (errors != null) Crowd.Throw(errors);
        }

        /// <summary>Sets how many of a token a squad has; with null, as many as its brains say. Holders keep theirs.</summary>
        public void SetTokenCount(string squad, string token, int? count)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            fixed (byte* own = Utf8.Encode(squad, ref encodedSquad), name = Utf8.Encode(token, ref encodedName))
                Check(Native.mobmind_squads_set_token_count(handle.Pointer, own, name, count ?? -1));
        }

        /// <summary>Stores a shared variable. Members that can hold the value get it at the next update.</summary>
        public void Set(string squad, string variable, Value value)
        {
            // A crowd knows how its brain spells an enum's member.
            Texts spelling = texts;
            for (int i = 0; value.IsMember && i < crowds.Count; i++)
                if (crowds[i].Texts.Spells(value.Text)) spelling = crowds[i].Texts;
            fixed (byte* own = Utf8.Encode(squad, ref encodedSquad), name = Utf8.Encode(variable, ref encodedName))
                Check(Native.mobmind_squads_set(handle.Pointer, own, name, value.ToNative(spelling)));
        }

        /// <summary>A shared variable. It is none until a member or the game has written it.</summary>
        public Value Get(string squad, string variable)
        {
            MobmindAny value;
            fixed (byte* own = Utf8.Encode(squad, ref encodedSquad), name = Utf8.Encode(variable, ref encodedName))
                Check(Native.mobmind_squads_get(handle.Pointer, own, name, &value));
            return Value.From(value, texts);
        }

        /// <summary>Like <see cref="Crowd.MapEntities"/>, for shared variables.</summary>
        public void MapEntities(Func<ulong, ulong?> map)
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_squads_entities(handle.Pointer, null, UIntPtr.Zero, &count);
            var held = new ulong[(int)count];
            fixed (ulong* all = held) Check(Native.mobmind_squads_entities(handle.Pointer, all, count, &count));
            fixed (MobmindEntityChange* all = Crowd.Changes(held, map)) Check(Native.mobmind_squads_change_entities(handle.Pointer, all, count));
        }

        /// <summary>Saves the squads. Keep these bytes with the snapshots of their crowds.</summary>
        public byte[] Snapshot()
        {
            UIntPtr count = UIntPtr.Zero;
            Native.mobmind_squads_snapshot(handle.Pointer, null, UIntPtr.Zero, &count);
            var bytes = new byte[(int)count];
            fixed (byte* all = bytes) Check(Native.mobmind_squads_snapshot(handle.Pointer, all, count, &count));
            return bytes;
        }

        /// <summary>Goes back to a snapshot.</summary>
        public void Restore(ReadOnlySpan<byte> bytes)
        {
            fixed (byte* all = &System.Runtime.InteropServices.MemoryMarshal.GetReference(bytes))
                Check(Native.mobmind_squads_restore(handle.Pointer, all, (UIntPtr)bytes.Length));
        }

        /// <summary>Frees the native squads now, rather than when they are collected.</summary>
        public void Dispose()
        {
            while (crowds.Count > 0) Remove(crowds[0]);
            handle.Dispose();
        }

        internal void Remove(Crowd crowd)
        {
            crowds.Remove(crowd);
            crowd.Squads = null;
        }

        /// <summary>Moves an agent to a state that claims a token, if one is free.</summary>
        internal MobmindStatus Goto(Agent agent, string state)
        {
            agent.Crowd.Accept(Exchange(0, false));
            MobmindStatus status;
            fixed (byte* name = Utf8.Encode(state, ref encodedName)) status = Native.mobmind_squads_goto(handle.Pointer, agent.Crowd.Pointer, agent.Id, name);
            GC.KeepAlive(handle);
            return status;
        }

        MobmindStatus Exchange(double seconds, bool withEvents)
        {
            if (pointers.Length != crowds.Count) pointers = new IntPtr[crowds.Count];
            for (int i = 0; i < crowds.Count; i++) pointers[i] = (IntPtr)crowds[i].Pointer;
            fixed (IntPtr* all = pointers) return Native.mobmind_squads_update(handle.Pointer, seconds, (MobmindCrowd**)all, (UIntPtr)pointers.Length, withEvents);
        }

        void Check(MobmindStatus status)
        {
            if (status != MobmindStatus.Ok) throw MobmindException.Last(status);
            GC.KeepAlive(this);
        }
    }
}
