/** A map's file goes into the http block, and its comments give the lines for the server block. */
export const nginxConfig = (root, port, rules) => `
  daemon off; master_process off; pid ${root}/pid; error_log stderr; events {}
  http {
    access_log off; default_type text/html; keepalive_requests 1000000;
    ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${root};`).join(' ')}
    ${rules.includes('\nmap_hash') ? `include ${root}/rules;` : ''}
    server {
      listen 127.0.0.1:${port}; root ${root}/www;
      ${rules.includes('\nmap_hash') ? rules.match(/(?<=^# {3})if .*/gm).join('\n') : `include ${root}/rules;`}
      location /new/ { try_files /new.html =404; }
      location /about { if (-f $request_filename.html) { rewrite ^ $uri.html last; } }
    }
  }`;
