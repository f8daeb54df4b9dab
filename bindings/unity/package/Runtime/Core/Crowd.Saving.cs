using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Mobmind.Interop;

namespace Mobmind
{
    // Snapshots, reload, replication and recording: all that crosses as bytes.
    public sealed unsafe partial class Crowd
    {
        static readonly Filler snapshot = Native.mobmind_crowd_snapshot;
        static readonly Filler delta = Native.mobmind_crowd_delta;
        static readonly Filler migration = Native.mobmind_crowd_migration;

        byte[] scratch = new byte[256];
        ulong[] liveIds = Array.Empty<ulong>();

        /// <summary>An empty replica: it can be read and heard like any crowd, and changes only by <see cref="Apply"/>.</summary>
        public static Crowd Replica(Brain brain) => new Crowd(brain, true);

        /// <summary>Whether it follows an authority.</summary>
        public bool IsReplica { get; }

        /// <summary>Whether a replica has missed a delta, and takes none until it has had a full sync.</summary>
        public bool NeedsFullSync
        {
            get
            {
                bool needed = false;
                if (IsReplica) Check(Native.mobmind_replica_needs_full_sync(Pointer, &needed));
                return needed;
            }
        }

        /// <summary>
        /// In a replica's handler for an entry: its authority entered the state earlier, as for a late joiner, so
        /// skip the effects of entering.
        /// </summary>
        public bool IsCatchingUp { get; private set; }

        /// <summary>Whether it is being recorded. That ends by itself at the recording's bound.</summary>
        public bool IsRecording => Info().is_recording;

        /// <summary>A hash of the crowd's whole state, for finding where two runs part.</summary>
        public ulong Checksum()
        {
            ulong checksum;
            Check(Native.mobmind_crowd_checksum(Pointer, &checksum));
            return checksum;
        }

        /// <summary>Saves all that shapes the crowd's future.</summary>
        public byte[] Snapshot() => ReadBytes(snapshot);

        /// <summary>Saves into a buffer, which is replaced if it is too short or null, and returns the length.</summary>
        public int Snapshot(ref byte[] buffer) => Fill(ref buffer, snapshot);

        /// <summary>
        /// Goes back to a snapshot, and says what had to be dropped or moved if its brain was another version. No
        /// state is entered or left. Agents that it lacks are despawned, and those that only it has are spawned.
        /// Tasks are cancelled, and the snapshot's are handed back by the next call that runs handlers.
        /// </summary>
        public string Restore(ReadOnlySpan<byte> bytes)
        {
            RefuseInHandler(nameof(Restore));
            Flush();
            fixed (byte* all = &MemoryMarshal.GetReference(bytes)) Check(Native.mobmind_crowd_restore(Pointer, all, (UIntPtr)bytes.Length));
            string report = ReadText(migration);
            // Tickets count on from the snapshot, so an answer to one of these could reach another run.
            foreach (TaskRun run in runs.ToArray()) Cancel(run);
            MatchAgents();
            DoubtAll();
            return report;
        }

        /// <summary>Adds an agent as <see cref="Agent.Save"/> left it. No state is entered.</summary>
        public Agent SpawnSaved(ReadOnlySpan<byte> bytes)
        {
            ulong id = 0;
            fixed (byte* all = &MemoryMarshal.GetReference(bytes)) Check(Native.mobmind_agent_spawn_saved(Pointer, all, (UIntPtr)bytes.Length, &id));
            Agent agent = Adopt(id);
            Doubt(agent);
            return agent;
        }

        /// <summary>Swaps in another version of the brain, and says what had to be dropped or moved.</summary>
        public string Reload(Brain brain)
        {
            if (brain == null) throw new ArgumentNullException(nameof(brain));
            RefuseInHandler(nameof(Reload));
            Flush();
            Check(Native.mobmind_crowd_reload(Pointer, brain.Handle.Pointer));
            GC.KeepAlive(brain);
            pathsOfMembers.Clear();
            standardTasks.Clear();
            Texts.ForgetChoices();
            DoubtAll();
            string report = ReadText(migration);
            Flush();
            return report;
        }

        /// <summary>The whole crowd as it is now, for a replica that joins or has missed a delta.</summary>
        public byte[] FullSync() => ReadBytes(Native.mobmind_crowd_full_sync);

        /// <summary>All that changed since the last delta, to be sent to every replica, reliably and in order.</summary>
        public byte[] Delta() => ReadBytes(delta);

        /// <summary>Writes the delta into a buffer, which is replaced if it is too short or null, and returns the length.</summary>
        public int Delta(ref byte[] buffer) => Fill(ref buffer, delta);

        /// <summary>Gives a replica a delta or a full sync, and runs the handlers for what happened on the authority.</summary>
        public void Apply(ReadOnlySpan<byte> bytes)
        {
            RefuseInHandler(nameof(Apply));
            fixed (byte* all = &MemoryMarshal.GetReference(bytes)) Check(Native.mobmind_replica_apply(Pointer, all, (UIntPtr)bytes.Length));
            if (keepsLog) MatchAgents();
            if (HasTaskCode) DoubtAll();
            Flush();
        }

        /// <summary>Records every call from now on, until the recording holds this many bytes (0 for no bound).</summary>
        public void StartRecording(ulong maxBytes = 0) => Check(Native.mobmind_crowd_start_recording(Pointer, maxBytes));

        /// <summary>The bytes recorded since they were last taken: append them to the file.</summary>
        public byte[] TakeRecording() => ReadBytes(Native.mobmind_crowd_take_recording);

        /// <summary>Stops recording, and returns the last bytes.</summary>
        public byte[] StopRecording()
        {
            Check(Native.mobmind_crowd_stop_recording(Pointer));
            return TakeRecording();
        }

        internal byte[] ReadBytes(Filler call)
        {
            int length = Fill(ref scratch, call);
            return new ReadOnlySpan<byte>(scratch, 0, length).ToArray();
        }

        internal string ReadText(Filler call)
        {
            int lengthWithNul = Fill(ref scratch, call);
            return Encoding.UTF8.GetString(scratch, 0, lengthWithNul - 1);
        }

        int Fill(ref byte[] buffer, Filler call)
        {
            buffer = buffer ?? Array.Empty<byte>();
            while (true)
            {
                UIntPtr count;
                MobmindStatus status;
                fixed (byte* all = buffer) status = call(Pointer, all, (UIntPtr)buffer.Length, &count);
                if (status != MobmindStatus.ShortBuffer)
                {
                    Check(status);
                    return (int)count;
                }
                buffer = new byte[checked((int)count + (int)count / 2)];
            }
        }

        /// <summary>Gives each native agent an object, and lets go of the objects that have none.</summary>
        void MatchAgents()
        {
            if (liveIds.Length < Rows) liveIds = new ulong[Rows * 2];
            UIntPtr count;
            fixed (ulong* all = liveIds) Check(Native.mobmind_crowd_agents(Pointer, null, all, (UIntPtr)liveIds.Length, &count));

            // Both lists are in the order of rows.
            List<Agent> gone = null, come = null;
            for (int row = 0, next = 0; row < agentsByRow.Length || next < (int)count; row++)
            {
                Agent known = AgentAt(row);
                bool isTaken = next < (int)count && (known?.Id == liveIds[next] || Native.mobmind_agent_row(liveIds[next]) == row);
                ulong id = isTaken ? liveIds[next++] : 0;
                if (id == (known?.Id ?? 0)) continue;
                if (known != null)
                {
                    agentsByRow[row] = null;
                    (gone = gone ?? new List<Agent>()).Add(known);
                }
                if (isTaken) (come = come ?? new List<Agent>()).Add(Adopt(id));
            }
            if (gone != null) foreach (Agent agent in gone) Despawned?.Invoke(agent);
            if (come != null) foreach (Agent agent in come) Spawned?.Invoke(agent);
        }
    }
}
