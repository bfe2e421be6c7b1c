//! A kira backend for PulseAudio's protocol, which PipeWire speaks too. It needs no system library.

use std::io::{BufReader, Read};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::thread::JoinHandle;
use std::time::Duration;

use kira::AudioManager;
use kira::backend::{Backend, Renderer};
use pulseaudio::protocol::{self, Command, CommandReply, ProtocolError, stream};

use super::{Device, mix};

pub(super) struct Pulse {
    socket: UnixStream,
    /// Feeds the server, and ends with the reason that it no longer can.
    feeder: Option<JoinHandle<ProtocolError>>,
}

const SAMPLE_RATE: u32 = 48_000;
/// Two channels of `f32`.
const FRAME_BYTES: u32 = 8;
/// 50 ms.
const BUFFER_BYTES: u32 = SAMPLE_RATE / 20 * FRAME_BYTES;
/// A server that hangs must not keep the game from starting.
const PATIENCE: Duration = Duration::from_secs(2);

/// Reaches the user's sound server.
pub(super) fn connect() -> Result<UnixStream, String> {
    let path = pulseaudio::socket_path_from_env().ok_or("there is no PulseAudio or PipeWire server")?;
    UnixStream::connect(&path)
        .map_err(|error| format!("the sound server at {} is out of reach: {error}", path.display()))
}

impl Backend for Pulse {
    type Settings = UnixStream;
    type Error = String;

    fn setup(socket: UnixStream, _: usize) -> Result<(Self, u32), String> {
        Ok((Self { socket, feeder: None }, SAMPLE_RATE))
    }

    fn start(&mut self, mut renderer: Renderer) -> Result<(), String> {
        let (mut server, stream) =
            Server::open(&self.socket).map_err(|error| format!("the sound server gave no stream: {error}"))?;
        let feed = move || {
            let Err(error) = server.feed(&stream, &mut renderer);
            error
        };
        let feeder = std::thread::Builder::new().name("sound".into()).spawn(feed);
        self.feeder = Some(feeder.map_err(|error| error.to_string())?);
        Ok(())
    }
}

impl Device for AudioManager<Pulse> {
    fn failure(&mut self) -> Option<String> {
        let ended = self.backend_mut().feeder.take_if(|feeder| feeder.is_finished())?.join();
        Some(match ended {
            Ok(ProtocolError::Io(_)) => "the sound server has stopped".into(),
            Ok(error) => format!("the sound server cannot be understood: {error}"),
            Err(_) => "its mixer has failed".into(),
        })
    }
}

impl Drop for Pulse {
    fn drop(&mut self) {
        // This ends the feeder. It fails only if the server has gone, and then that has ended too.
        _ = self.socket.shutdown(Shutdown::Both);
    }
}

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn open(socket: &UnixStream) -> Result<(Self, protocol::CreatePlaybackStreamReply), ProtocolError> {
        let mut server = Self { socket: BufReader::new(socket.try_clone()?), version: protocol::MAX_VERSION };
        socket.set_read_timeout(Some(PATIENCE))?;
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        // PulseAudio wants one of this length even from a user whom it knows by the socket alone.
        let cookie = cookie.unwrap_or_else(|| vec![0; 256]);
        let auth = protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
        server.version = server.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version.min(server.version);

        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"Wirework");
        props.set(protocol::Prop::MediaName, c"Game");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props.clone()))?;
        let format = protocol::SampleFormat::Float32Le;
        let stream = server.ask(&Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec { format, channels: 2, sample_rate: SAMPLE_RATE },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: stream::BufferAttr { target_length: BUFFER_BYTES, ..Default::default() },
            flags: stream::StreamFlags { adjust_latency: true, ..Default::default() },
            cvolume: Some(protocol::ChannelVolume::norm(2)),
            props,
            ..Default::default()
        }))?;
        socket.set_read_timeout(None)?;
        Ok((server, stream))
    }

    fn ask<T: CommandReply>(&mut self, command: &Command) -> Result<T, ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version)?;
        Ok(protocol::read_reply_message(&mut self.socket, self.version)?.1)
    }

    /// Mixes as much as the server asks for, whenever it asks.
    fn feed(
        &mut self,
        stream: &protocol::CreatePlaybackStreamReply,
        renderer: &mut Renderer,
    ) -> Result<std::convert::Infallible, ProtocolError> {
        let (mut owed, mut samples, mut bytes) = (stream.requested_bytes, Vec::new(), Vec::new());
        loop {
            while owed >= FRAME_BYTES {
                let frames = owed.min(BUFFER_BYTES) / FRAME_BYTES;
                owed -= frames * FRAME_BYTES;
                samples.resize(2 * frames as usize, 0.0);
                mix(renderer, &mut samples);
                bytes.clear();
                bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
                protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0)?;
            }
            match self.next_command()? {
                Some(Command::Request(request)) => owed = owed.saturating_add(request.length),
                Some(Command::PlaybackStreamKilled(_)) => {
                    return Err(std::io::Error::other("it ended the stream").into());
                }
                _ => {}
            }
        }
    }

    /// A message is read whole, so that one of an unknown kind can be passed over.
    fn next_command(&mut self) -> Result<Option<Command>, ProtocolError> {
        let (length, mut message) = (protocol::read_descriptor(&mut self.socket)?.length, Vec::new());
        (&mut self.socket).take(length.into()).read_to_end(&mut message)?;
        Ok(Command::read_tag_prefixed(&mut &message[..], self.version).ok().map(|(_, command)| command))
    }
}

#[cfg(test)]
mod tests {
    use super::super::manager;
    use super::*;

    /// Answers the three commands that open a stream, and then asks for more than it did at first.
    fn serve(socket: UnixStream) -> Vec<u32> {
        let (mut input, mut output, version) = (BufReader::new(&socket), &socket, protocol::MAX_VERSION);
        let mut next = || protocol::read_command_message(&mut input, version).unwrap().1;
        assert!(matches!(next(), Command::Auth(_)));
        let auth = protocol::AuthReply { version, use_memfd: false, use_shm: false };
        protocol::write_reply_message(&mut output, 0, &auth, version).unwrap();
        assert!(matches!(next(), Command::SetClientName(_)));
        protocol::write_reply_message(&mut output, 0, &protocol::SetClientNameReply { client_id: 1 }, version).unwrap();
        let Command::CreatePlaybackStream(asked) = next() else { panic!("expected a stream") };
        let stream = protocol::CreatePlaybackStreamReply {
            requested_bytes: 84,
            sample_spec: asked.sample_spec,
            channel_map: asked.channel_map,
            ..Default::default()
        };
        protocol::write_reply_message(&mut output, 0, &stream, version).unwrap();
        for command in [Command::Started(0), Command::Request(protocol::Request { channel: 0, length: 20 })] {
            protocol::write_command_message(&mut output, u32::MAX, &command, version).unwrap();
        }
        let mut block = || {
            let length = protocol::read_descriptor(&mut input).unwrap().length;
            input.read_exact(&mut vec![0; length as usize]).unwrap();
            length
        };
        vec![block(), block()]
    }

    #[test]
    fn a_server_gets_the_whole_frames_that_it_asks_for_and_its_end_is_noticed() {
        let (ours, theirs) = UnixStream::pair().unwrap();
        let server = std::thread::spawn(|| serve(theirs));
        let mut manager = manager::<Pulse>(ours).unwrap();
        assert_eq!(server.join().unwrap(), [80, 24]);
        let failure = std::iter::repeat_with(|| manager.failure()).flatten().next().unwrap();
        assert!(failure.starts_with("the sound server has stopped"), "{failure}");
    }

    #[test]
    fn a_server_that_never_answers_is_given_up() {
        let (ours, _theirs) = UnixStream::pair().unwrap();
        assert!(manager::<Pulse>(ours).err().unwrap().starts_with("the sound server gave no stream"));
    }
}
